// How much of the full extinction cirrus has, where its fibres stand this far above their edge.
float cloud_volume_cirrus_density(float deviations) {
  float excess = max(deviations + 1.3, 0.0);
  return excess * excess * excess / (16.0 + excess * excess);
}
