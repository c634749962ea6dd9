"""The serving side: HTTP, jobs and storage. It never loads the engine."""
