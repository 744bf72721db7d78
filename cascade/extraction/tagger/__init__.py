"""The learned phase: a tagger that finds triggers and their arguments in analysed sentences.

It is a cascade of linear classifiers over the tokens and phrases that the grammar has made. Each
stage weighs the candidates that the one before it let through:

| Stage | Asks |
|---|---|
| triggers | Is this token the anchor of an event's mention, and of which type? |
| extents | Which words round that anchor are the trigger? |
| attributes | Which values of closed sets does the mention have? |
| starts, ends | Could an argument start, or end, at this token? |
| spans | Is this stretch of tokens an argument of anything? |
| roles | Which slot of this trigger's event does this span fill? |
| fills | Given its rivals and the rest of the story, is that fill right? |

Every feature looks at a bounded window, so the time is linear in the story. This package imports
NumPy, and so is itself imported only for a domain that has a tagger.
"""
