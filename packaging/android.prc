# The engine's settings in the Android bundle, and in the OpenGL ES check.
load-display pandagles2
