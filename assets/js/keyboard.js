// Drawing by keyboard alone.
