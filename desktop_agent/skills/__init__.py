"""What the agent can do, by the kind of thing that it works on. Skills take values, and read no sentences."""
