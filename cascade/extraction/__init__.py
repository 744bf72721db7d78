"""From a story to its result: triggers, phases, reference, actions and views."""
