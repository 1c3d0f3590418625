"""The reports of a QA run."""
