// Linked only under sanitizers. Once EGL has unloaded a driver, what the driver's globals pointed
// to looks like a leak, and has no name by which to suppress it. So libraries stay loaded.
int dlclose(void* library) {
  (void)library;
  return 0;
}
