wrong:
  - name: undoes once
    run: kubectl rollout undo deployment shop
    fails: has no DISCOUNT
  - name: goes back too far
    run: kubectl rollout undo deployment shop --to-revision=1
    fails: last good release
right:
  - name: writes the old template by hand
    run: |
      kubectl set env deployment/shop DISCOUNT- RELEASE=1.1
      kubectl set image deployment/shop web=nginx:1.29-alpine
