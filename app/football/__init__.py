"""Football: commentary, the score bug and the goal detector."""
