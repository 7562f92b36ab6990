name: Shout
type: scoring
limits:
  memory: 128
