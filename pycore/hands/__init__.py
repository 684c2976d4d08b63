"""Hand histories.

`files` turns bytes into text and `importing` cuts it into hands. A module of `readers` notes what one hand's
text says in a `draft`. `replay` plays that by the rules, and `settle` checks the money; the result is a
`model.Hand`, which `record` and `phh_writer` write out. `row` is what a list or a report needs of it.
"""
