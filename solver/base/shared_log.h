// An append-only list through which workers tell each other what they found. Neither side takes a lock.
#pragma once

#include <atomic>
#include <utility>

namespace taut::inline base {

template <class Entry>
class SharedLog {
  struct Node {
    Entry entry;
    std::atomic<Node*> next = nullptr;
  };

 public:
  // One worker's place in the log.
  class Cursor {
   public:
    explicit Cursor(SharedLog& log) : at_(&log.head_) {}

    // The next entry that this cursor has not seen, its own included, or null.
    const Entry* read() {
      Node* next = at_->next.load(std::memory_order_acquire);
      if (next == nullptr) return nullptr;
      at_ = next;
      return &next->entry;
    }

    [[nodiscard]] bool at_end() const { return at_->next.load(std::memory_order_relaxed) == nullptr; }

    void write(Entry entry) {
      auto* node = new Node{std::move(entry)};
      Node* last = at_;
      for (Node* next = nullptr; !last->next.compare_exchange_strong(next, node); next = nullptr) last = next;
    }

   private:
    Node* at_;
  };

  SharedLog() = default;
  SharedLog(const SharedLog&) = delete;
  SharedLog& operator=(const SharedLog&) = delete;
  ~SharedLog() {
    for (const Node* node = head_.next; node != nullptr;) delete std::exchange(node, node->next);
  }

 private:
  Node head_;
};

}  // namespace taut::inline base
