call: leave_a_manifest
