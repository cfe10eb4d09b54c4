"""Playing a friend far away: what the two write to each other, and how it travels. docs/friends.md has the design."""
