#version 150

// Only depth is written.
void main() {}
