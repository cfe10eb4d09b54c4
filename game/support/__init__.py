"""What every part may use: errors, text, folders, streams and processes. It knows nothing of Othello."""
