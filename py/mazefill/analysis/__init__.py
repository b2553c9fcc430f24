"""What is worked out about a maze besides its route: the report, its difficulty, other routes, and replays."""
