version: 1
name: "{name}"
tracks: {{}}
images: [nginx:1.29-alpine]
