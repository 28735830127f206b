// The private details of dash-cytoscape that Hedgerow relies on, all in one place.

// The component turns these events into Dash property updates, and rewrites `elements` after each edit.
const COMPONENT_EVENTS = "add remove dragfree tap tapstart mouseover mouseout select unselect resize viewport";

/** The Cytoscape instance inside a component, once Dash has mounted it. */
export function cytoscapeIn(id) {
  return new Promise((resolve) => {
    const look = () => {
      const cy = document.getElementById(id)?._cyreg?.cy;
      if (!cy) return setTimeout(look, 10);
      cy.off(COMPONENT_EVENTS);
      resolve(cy);
    };
    look();
  });
}
