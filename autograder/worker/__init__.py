"""Running student code in another process, from which only plain data comes back.

On the grader's side: `launcher` starts workers, `client` talks to one, and `watchdog`
holds it to its limits. Inside a worker: `serve` answers requests with `operations`.
"""
