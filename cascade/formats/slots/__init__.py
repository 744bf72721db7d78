"""The numbered slots of MUC-3 and MUC-4.

`read(path, layout_of(domain), is_key=True)` is to give a `SlotFile` with `warnings` and
`messages`, which maps each id to its `Record`s in the file's order. A record has `id`, `optional`,
`real` (false for a placeholder) and `slots`, which maps each filled slot's name to its `Entry`s.
An entry has `text` (its line), `optional`, `alternatives` and `tags` (both tuples of strings
without quotes or escapes), and `fill`. `records(events, layout)` gives the records of a result's
events, and `is_slot_form(domain)` says whether a domain has this form.
"""
