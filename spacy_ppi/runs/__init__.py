"""The run of many files: the job, its processes, and where its results go."""
