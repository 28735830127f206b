// The private details of dash-cytoscape that Hedgerow relies on, all in one place.

// The component turns these events into Dash property updates, and rewrites `elements` after each edit.
const COMPONENT_EVENTS = "add remove dragfree tap tapstart mouseover mouseout select unselect resize viewport";

/**
 * The Cytoscape instance inside a component, once Dash has mounted it. Dash has one root, so a component that belongs
 * elsewhere is moved to just after `sibling`. React leaves it there, since its parent's children never change.
 */
export function cytoscapeIn(id, sibling = null) {
  return new Promise((resolve) => {
    const look = () => {
      const cy = document.getElementById(id)?._cyreg?.cy;
      if (!cy) return setTimeout(look, 10);
      cy.off(COMPONENT_EVENTS);
      // Cytoscape stops drawing if its container leaves its parent, so the parent goes too.
      sibling?.after(cy.container().parentNode);
      resolve(cy);
    };
    look();
  });
}
