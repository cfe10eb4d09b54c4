"""Playing, studying and practising as objects with no view, which the window and the console both drive."""
