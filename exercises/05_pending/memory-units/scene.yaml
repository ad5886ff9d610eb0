apply: cache.yaml
---
apply: sessions.yaml
