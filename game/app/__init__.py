"""What the window and the console share above the Controller."""
