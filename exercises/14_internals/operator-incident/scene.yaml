apply: definition.yaml
---
wait: is_established
---
call: release_then_switch_off
