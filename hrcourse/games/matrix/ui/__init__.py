"""What a player sees: the scene that Python makes, and the view that draws it."""
