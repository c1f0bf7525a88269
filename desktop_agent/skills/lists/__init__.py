"""Tables and repeated lists in web pages and in programs' own windows."""
