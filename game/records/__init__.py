"""Games as data: one Record type, the file formats, and the games that the player keeps."""
