#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "sequence/job.hpp"

namespace skybake::cli {

/// Tells standard error how a job goes: a bar on a terminal, and a line now and then in a log.
class Progress : public Listener {
 public:
  /// If quiet, it prints only warnings.
  explicit Progress(bool is_quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override;

  void on_start(std::size_t frames, std::size_t steps_per_frame, std::size_t kept_frames) override;
  void on_steps(std::size_t count) override;
  void on_warning(const std::string& message) override;

  /// The closing line.
  void report(const fs::path& output, const std::string& device);

 private:
  using Clock = std::chrono::steady_clock;
  void show(Clock::time_point now);
  void clear_bar();

  bool is_quiet_;
  bool is_terminal_;
  bool has_bar_ = false;
  std::mutex mutex_;
  std::size_t frames_ = 0;
  std::size_t steps_per_frame_ = 1;
  std::size_t kept_frames_ = 0;
  std::size_t steps_done_ = 0;
  Clock::time_point began_ = Clock::now();
  std::size_t first_steps_ = 0;
  Clock::time_point first_step_;
  Clock::time_point last_shown_ = began_;
};

}  // namespace skybake::cli
