call: release_then_scale
