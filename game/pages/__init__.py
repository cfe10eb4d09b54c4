"""What is made to be sent or printed: web pages and diagrams."""
