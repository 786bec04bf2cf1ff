// How much of the full extinction cirrus has, where its fibres stand this far above their edge.
float cloud_volume_cirrus_density(float deviations) {
  float excess = max(deviations + 0.45, 0.0);
  return excess * excess / (2.0 + excess);
}
