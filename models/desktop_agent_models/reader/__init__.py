"""The small language model that reads a task: preparing it, running it and training its adapter."""
