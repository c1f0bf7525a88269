"""The clipboard, borrowed and put back by a process that outlives ours."""
