call: run_the_old_releases
---
apply: web.yaml
---
apply: printer.yaml
---
call: break_the_queue_and_put_it_back
