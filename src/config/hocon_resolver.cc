#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <ranges>
#include <unordered_map>

#include "base/secret.h"
#include "base/text.h"
#include "config/hocon_syntax.h"

namespace assay::config {
namespace {

using Kind = Syntax::Kind;

constexpr int kLongestChain = 1000;

/// One definition of a key: either as written or already resolved.
struct Layer {
  const Syntax* syntax = nullptr;
  NodePtr node;
  /// It is a part of a concatenation with an object, so it must be one too.
  bool must_be_object = false;
};

/// All definitions of one key, weakest first. It is worked out only as far as something asks, so that a substitution
/// can reach into an object that is itself still being resolved.
struct Slot {
  enum class State : uint8_t { kFresh, kMerging, kMerged, kResolving, kResolved };

  std::string key;
  Position key_position;
  std::vector<Layer> layers;
  State state = State::kFresh;
  /// While a layer is being evaluated, a reference to this key means the layers below that one.
  size_t layer_in_hand = 0;
  Slot* earlier = nullptr;

  bool is_object = false;
  Position position;
  std::vector<Slot*> children;
  std::unordered_map<std::string_view, Slot*> children_by_key;
  NodePtr value;  // null if nothing defines it
};

const char* Describe(const Node& node) {
  return node.kind == Node::Kind::kObject ? "an object" : (node.kind == Node::Kind::kList ? "a list" : "a text");
}

bool IsNoObject(const Syntax& syntax) {
  if (syntax.kind == Kind::kConcatenation) return std::ranges::any_of(syntax.parts, IsNoObject);
  return syntax.kind == Kind::kList || (syntax.kind == Kind::kLiteral && syntax.literal->kind != Node::Kind::kObject);
}

class Resolver {
 public:
  NodePtr Run(const std::vector<Syntax>& variables, const std::vector<Syntax>& files) {
    root_ = &slots_.emplace_back();
    for (const Syntax& layer : variables) AddLayer(*root_, layer);
    for (const Syntax& layer : files) AddLayer(*root_, layer);
    NodePtr tree = Resolve(*root_);
    diagnostics_.ThrowIfAny();
    return tree;
  }

 private:
  static void AddLayer(Slot& slot, const Syntax& syntax) {
    if (syntax.kind != Kind::kConcatenation || std::ranges::count(syntax.parts, Kind::kObject, &Syntax::kind) == 0) {
      slot.layers.push_back({.syntax = &syntax});
      return;
    }
    // Concatenated objects merge as repeated keys do.
    for (const Syntax& part : syntax.parts) {
      if (part.kind != Kind::kSpace) slot.layers.push_back({.syntax = &part, .must_be_object = true});
    }
  }

  Slot& Child(Slot& parent, const std::string& key, const Position& key_position) {
    Slot*& child = parent.children_by_key[key];
    if (child == nullptr) {
      child = &slots_.emplace_back(Slot{.key = key});
      parent.children.push_back(child);
    }
    child->key_position = key_position;
    return *child;
  }

  /// Finds out whether the slot is an object, and gathers its children if so.
  void Merge(Slot& slot) {
    if (slot.state != Slot::State::kFresh) return;
    slot.state = Slot::State::kMerging;
    std::vector<Layer> objects;
    for (size_t i = slot.layers.size(); i-- > 0;) {
      Layer layer = slot.layers[i];
      if (layer.syntax != nullptr && layer.syntax->kind == Kind::kObject) {
        objects.push_back(layer);
        continue;
      }
      // What an object hides is never evaluated, so its substitutions need not resolve.
      if (!objects.empty() && layer.syntax != nullptr && !layer.must_be_object && IsNoObject(*layer.syntax)) break;
      slot.layer_in_hand = i;
      slot.earlier = nullptr;
      if (layer.syntax != nullptr) layer.node = Evaluate(*layer.syntax);
      if (!layer.node) continue;
      if (layer.node->kind == Node::Kind::kObject) {
        objects.push_back({.node = layer.node});
        continue;
      }
      if (layer.must_be_object && layer.syntax != nullptr) {
        diagnostics_.Error(layer.syntax->position, fmt::format("cannot join {} with an object", Describe(*layer.node)));
      }
      if (objects.empty()) slot.value = layer.node;
      break;
    }
    for (const Layer& object : objects | std::views::reverse) Gather(slot, object);
    slot.state = Slot::State::kMerged;
  }

  void Gather(Slot& slot, const Layer& object) {
    slot.is_object = true;
    slot.position = object.node ? object.node->position : object.syntax->position;
    if (object.node) {
      for (const Member& member : object.node->members) {
        Child(slot, member.key, member.key_position).layers.push_back({.node = member.value});
      }
      return;
    }
    for (const SyntaxField& field : object.syntax->fields)
      AddLayer(Child(slot, field.key, field.key_position), field.value);
  }

  NodePtr Resolve(Slot& slot) {
    if (slot.state == Slot::State::kMerging || slot.state == Slot::State::kResolving) {
      met_cycle_ = true;
      return nullptr;
    }
    Merge(slot);
    if (slot.state == Slot::State::kMerged && slot.is_object) {
      slot.state = Slot::State::kResolving;
      Node object{.kind = Node::Kind::kObject, .position = slot.position};
      for (Slot* child : slot.children) {
        if (child->state == Slot::State::kMerging && !chain_.empty()) RejectCycle(*chain_.back());
        if (NodePtr value = Resolve(*child))
          object.members.push_back({child->key, child->key_position, std::move(value)});
      }
      slot.value = Node::Make(std::move(object));
    }
    slot.state = Slot::State::kResolved;
    return slot.value;
  }

  NodePtr LookUp(const Path& path) {
    Slot* slot = root_;
    for (const std::string& key : path) {
      Merge(*slot);
      const auto found = slot->children_by_key.find(key);
      if (found == slot->children_by_key.end()) return nullptr;
      for (slot = found->second; slot->state == Slot::State::kMerging; slot = slot->earlier) {
        met_cycle_ = true;
        if (slot->earlier != nullptr) continue;
        slot->earlier = &slots_.emplace_back();
        slot->earlier->layers.assign(slot->layers.begin(),
                                     slot->layers.begin() + static_cast<int>(slot->layer_in_hand));
      }
    }
    return Resolve(*slot);
  }

  [[noreturn]] void RejectCycle(const Syntax& substitution) const {
    std::vector<std::string> names;
    for (const Syntax* link : chain_) names.push_back(fmt::format("${{{}}}", fmt::join(link->path, ".")));
    Reject(substitution.position, fmt::format("substitutions form a cycle: {}", fmt::join(names, " -> ")));
  }

  NodePtr Substitute(const Syntax& substitution) {
    chain_.push_back(&substitution);
    met_cycle_ = false;
    const size_t mistakes_before = diagnostics_.count();
    NodePtr value;
    if (!substitution.include_point.empty()) {
      Path nearby = substitution.include_point;
      nearby.insert(nearby.end(), substitution.path.begin(), substitution.path.end());
      value = LookUp(nearby);
    }
    if (!value) value = LookUp(substitution.path);
    const std::string name = fmt::format("{}", fmt::join(substitution.path, "."));
    bool confidential = MayHoldSecret(name);
    if (const char* variable = std::getenv(name.c_str()); !value && variable != nullptr) {
      value = Node::Scalar(variable, substitution.position);
      confidential = true;
    }
    if (!value && !substitution.optional && diagnostics_.count() == mistakes_before) {
      if (met_cycle_) RejectCycle(substitution);
      diagnostics_.Error(substitution.position, fmt::format("nothing defines ${{{}}}", name),
                         fmt::format("define it in a job file, with -e {}=VALUE or in the environment", name));
    }
    chain_.pop_back();
    if (!value || value->kind != Node::Kind::kScalar) return value;
    return Node::Make({.kind = value->kind,
                       .position = substitution.position,
                       .text = value->text,
                       .confidential = confidential || value->confidential});
  }

  /// An object whose keys are numbers may stand for a list.
  static std::vector<NodePtr> ElementsOf(const Node& node) {
    std::map<int64_t, NodePtr> numbered;
    for (const Member& member : node.members) {
      if (const std::optional<int64_t> index = ParseInt(member.key); index >= 0)
        numbered[index.value_or(0)] = member.value;
    }
    std::vector<NodePtr> elements = node.elements;
    for (const NodePtr& element : numbered | std::views::values) elements.push_back(element);
    return elements;
  }

  NodePtr Concatenate(const Syntax& syntax) {
    Node joined{.kind = Node::Kind::kScalar, .position = syntax.position};
    std::vector<NodePtr> values;
    for (const Syntax& part : syntax.parts) {
      const NodePtr value = Evaluate(part);
      if (!value) continue;
      if (joined.text.size() <= kLargestExpansion) joined.text += value->text;
      joined.confidential = joined.confidential || value->confidential;
      if (part.kind != Kind::kSpace) values.push_back(value);
    }
    const auto count = [&](Node::Kind kind) {
      return std::ranges::count_if(values, [&](const NodePtr& value) { return value->kind == kind; });
    };
    if (values.empty() && joined.text.empty()) return nullptr;
    if (values.size() == 1 && values[0]->text == joined.text) return values[0];
    if (count(Node::Kind::kList) + count(Node::Kind::kObject) == 0) return Node::Make(std::move(joined));
    if (count(Node::Kind::kObject) == std::ssize(values)) {
      Slot& merged = slots_.emplace_back();
      for (const NodePtr& value : values) merged.layers.push_back({.node = value});
      return Resolve(merged);
    }
    Node list{.kind = Node::Kind::kList, .position = syntax.position};
    for (const NodePtr& value : values) {
      const std::vector<NodePtr> elements = ElementsOf(*value);
      if (value->kind != Node::Kind::kList && elements.empty()) {
        Reject(syntax.position, fmt::format("cannot join {} with a list or an object", Describe(*value)));
      }
      list.elements.insert(list.elements.end(), elements.begin(), elements.end());
    }
    return Node::Make(std::move(list));
  }

  NodePtr EvaluateList(const Syntax& syntax) {
    Node list{.kind = Node::Kind::kList, .position = syntax.position};
    for (const Syntax& part : syntax.parts) {
      Slot element;
      AddLayer(element, part);
      if (NodePtr value = Resolve(element)) list.elements.push_back(std::move(value));
    }
    return Node::Make(std::move(list));
  }

  /// Null for an optional substitution that nothing defines. Objects go through slots instead.
  NodePtr Evaluate(const Syntax& syntax) {
    if (syntax.literal) return syntax.literal;
    if (const auto known = evaluated_.find(&syntax); known != evaluated_.end()) return known->second;
    if (++depth_ > 2 * kLongestChain) {
      Reject(syntax.position, fmt::format("more than {} substitutions depend on each other in a row", kLongestChain));
    }
    NodePtr value;
    if (syntax.kind == Kind::kSubstitution) {
      value = Substitute(syntax);
    } else {
      value = syntax.kind == Kind::kList ? EvaluateList(syntax) : Concatenate(syntax);
    }
    --depth_;
    return evaluated_[&syntax] = value;
  }

  std::deque<Slot> slots_;
  Slot* root_ = nullptr;
  std::unordered_map<const Syntax*, NodePtr> evaluated_;
  std::vector<const Syntax*> chain_;
  int depth_ = 0;
  bool met_cycle_ = false;
  Diagnostics diagnostics_;
};

}  // namespace

NodePtr ResolveHocon(const std::vector<Syntax>& variables, const std::vector<Syntax>& files) {
  return Resolver().Run(variables, files);
}

}  // namespace assay::config
