"""Every reason that the coach can give. Each is an `Idea`: a test, its sentences and an example."""
