"""Who is calling: the local caller, keys, invitations and OIDC."""
