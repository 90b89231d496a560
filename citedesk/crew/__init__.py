"""Parts of the route in crew_agents.py: the router, the crew and its models."""
