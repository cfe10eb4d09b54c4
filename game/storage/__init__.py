"""What is kept in the user's folders: the game in progress, the library, preferences and progress."""
