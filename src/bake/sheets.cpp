#include "bake/sheets.hpp"

namespace skybake {
namespace {

Sheet whole(const View& view) { return {view.size, {{view}}}; }

}  // namespace

std::vector<Sheet> face_sheets(const FaceSet& faces, int side_px) {
  std::vector<Sheet> sheets;
  for (const Face& face : faces) sheets.push_back(whole(face.view(side_px)));
  return sheets;
}

std::vector<Sheet> sheets_of(const Plan& plan, const Sky& sky) {
  if (plan.kind == OutputKind::frame) return {whole(sky.camera.view(plan.size))};
  const Layout& layout = *plan.layout;
  if (layout.kind == Layout::Kind::faces) return face_sheets(plan.target->faces, plan.face_px);
  if (layout.kind == Layout::Kind::tile) return {whole({Projection::tile, plan.size})};
  if (layout.kind == Layout::Kind::equirect) {
    return {whole(panorama_view(plan.size, plan.target->panorama_centre_deg))};
  }
  Sheet sheet{plan.size};
  const FaceSet faces = faces_in_grid(plan.target->faces, layout);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    sheet.parts.push_back({faces[i].view(plan.face_px), layout.cells[i].at * plan.face_px});
  }
  return {sheet};
}

}  // namespace skybake
