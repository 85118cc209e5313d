apiVersion: v2
name: motionauth
description: Tells a partner app whether a phone is in its owner's hands. Needs Kafka and MongoDB.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
