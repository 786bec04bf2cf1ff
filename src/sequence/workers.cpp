#include "sequence/workers.hpp"

#include <unistd.h>

#include <chrono>
#include <tuple>

#include "support/interrupt.hpp"

namespace skybake {

Workers::Workers(int most_threads, int most_alive)
    : most_threads_(most_threads), most_alive_(most_alive) {}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  task_added_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::add(std::function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(task));
    // Each thread keeps an allocator's arena of picture-sized blocks, so start only those needed.
    if (std::min(++alive_, most_threads_) > int(threads_.size())) {
      threads_.emplace_back(&Workers::work, this);
    }
  }
  task_added_.notify_one();
  wait_for_fewer_than(most_alive_);
}

void Workers::finish() { wait_for_fewer_than(1); }

void Workers::wait_for_fewer_than(int count) {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  while (!task_ended_.wait_for(lock, 20ms, [&] { return failure_ || alive_ < count; })) {
    throw_if_interrupted();
  }
  throw_if_interrupted();
  if (failure_) std::rethrow_exception(failure_);
}

void Workers::work() {
  // llvmpipe's threads all wait for the slowest at each tile, so encoding should take the gaps and
  // not a turn among them. On Linux this lowers the calling thread alone. Any lower, and Ctrl-C
  // would wait too long for it on a busy machine.
  std::ignore = nice(10);
  std::unique_lock lock(mutex_);
  for (;;) {
    task_added_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
    if (is_closing_ || failure_) return;
    std::function<void()> task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    std::exception_ptr failure;
    try {
      task();
    } catch (...) {
      failure = std::current_exception();
    }
    task = nullptr;  // Frees its pixels before the next are drawn.
    lock.lock();
    if (!failure_) failure_ = failure;
    --alive_;
    task_ended_.notify_one();
  }
}

}  // namespace skybake
