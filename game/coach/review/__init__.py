"""The review: a grade for each move, the reasons, and the reports."""
