#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace skybake::cli {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

/// A job goes on even if nobody can hear of it.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string describe(Seconds time) {
  const long whole = std::lround(time.count());
  if (whole < 60) return fmt::format("{:.{}f} s", time.count(), time < 1s ? 2 : time < 10s ? 1 : 0);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string count_frames(std::size_t count) {
  return fmt::format("{} frame{}", count, count == 1 ? "" : "s");
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(bool is_quiet) : is_quiet_(is_quiet), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { clear_bar(); }

void Progress::on_start(std::size_t frames, std::size_t steps_per_frame, std::size_t kept_frames) {
  frames_ = frames;
  steps_per_frame_ = steps_per_frame;
  kept_frames_ = kept_frames;
  if (is_terminal_ && frames > 0) show(Clock::now());
}

void Progress::on_steps(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  steps_done_ = std::min(steps_done_ + count, frames_ * steps_per_frame_);
  if (first_steps_ == 0) {
    first_steps_ = count;
    first_step_ = now;
  }
  if (now - last_shown_ >= (is_terminal_ ? 100ms : 10s)) show(now);
}

void Progress::on_warning(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  clear_bar();
  say("skybake: warning: " + message + '\n');
}

void Progress::report(const fs::path& output, const std::string& device) {
  clear_bar();
  if (is_quiet_) return;
  if (frames_ == 0 && kept_frames_ > 0) {
    return say(
        fmt::format("{} is up to date: kept {}.\n", output.string(), count_frames(kept_frames_)));
  }
  const bool is_still = frames_ == 1 && kept_frames_ == 0;
  say(fmt::format("Wrote {}{} in {} on {}{}.\n", is_still ? "" : count_frames(frames_) + " to ",
                  output.string(), describe(Clock::now() - began_), device,
                  kept_frames_ == 0 ? "" : ", and kept " + count_frames(kept_frames_)));
}

void Progress::show(Clock::time_point now) {
  if (is_quiet_) return;
  last_shown_ = now;
  const std::size_t steps = frames_ * steps_per_frame_;
  std::string text = fmt::format("{:3}%", 100 * steps_done_ / steps);
  if (frames_ > 1) text += fmt::format("  {}/{} frames", steps_done_ / steps_per_frame_, frames_);
  // The first steps pay for compiling shaders, so they predict nothing.
  if (steps_done_ > first_steps_ && steps_done_ < steps) {
    const Seconds each = Seconds(now - first_step_) / double(steps_done_ - first_steps_);
    text += ", " + describe(each * double(steps - steps_done_)) + " left";
  }
  if (!is_terminal_) return say(text + '\n');
  const int columns = terminal_columns() - 1;
  const int width = std::clamp(columns - 48, 4, 40);
  const std::string filled(width * steps_done_ / steps, '=');
  const std::string line = fmt::format("[{:<{}}] {}", filled, width, text);
  say('\r' + line.substr(0, columns) + "\033[K");
  has_bar_ = true;
}

void Progress::clear_bar() {
  if (std::exchange(has_bar_, false)) say("\r\033[K");
}

}  // namespace skybake::cli
