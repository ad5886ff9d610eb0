# yaml-language-server: $schema=schemas/course.schema.json
version: 1
name: builtin
title: The kubelings course
tracks:
  scheduling: Where pods run, and why
  gpu: Operating GPU nodes
images: [busybox:1.37, nginx:1.29-alpine, python:3.13-slim]
