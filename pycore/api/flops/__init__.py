"""The report across flops, the pots that it has, and the library's coverage."""
