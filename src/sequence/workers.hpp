#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace skybake {

/// Threads that encode and write while the caller draws. Tasks start in the order given. After one
/// fails, or when this object goes, those that have not started are dropped.
class Workers {
 public:
  /// `most_alive` bounds the tasks that hold memory, counting the one that the caller is drawing.
  Workers(int most_threads, int most_alive);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Returns once there is room to draw the next. Rethrows a task's failure, as finish() does.
  void add(std::function<void()> task);
  void finish();

 private:
  void work();
  void wait_for_fewer_than(int count);

  int most_threads_;
  int most_alive_;
  std::mutex mutex_;
  std::condition_variable task_added_;
  std::condition_variable task_ended_;
  std::deque<std::function<void()>> waiting_;
  int alive_ = 0;
  bool is_closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace skybake
