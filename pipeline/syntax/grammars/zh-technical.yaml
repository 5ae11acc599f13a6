# Model-written: the syntax and words of Chinese manuals and patents, with the labels of the Penn Chinese Treebank.
# `hybridmt train-grammar --language zh --technical` draws trees from it.
#
# A phrase has choices, parted by |. A choice is a weight and its items; item?30 is there 30% of the time.
# A name gives the label before its first _, or no node if it is in lower case. TAG:a/b is one of these words.
# Marks are in full width where YAML would misread them, and are narrowed as those of any text are.
phrases:
  ROOT: 60 IP_top | 14 IP_joined | 7 NP_defined | 7 NP | 3 IP_heading | 2 FRAG | 1 CP_question | 1 IP_aside
  IP_top: 1 clause PU_stop
  IP_joined: 1 setting?30 IP PU_between IP_next another?20 PU_stop
  another: 1 PU_between IP_next
  IP_heading: 3 VP_plain | 1 NP_subject VP
  IP_aside: 1 PU:( IP PU:。?70 PU:)
  NP_defined: 4 NP_modified PU_stop | 1 NP PU_stop | 2 NP PU_comma IP_next PU_stop
  FRAG: 3 NP_name PU_dash NP PU_stop?30 | 2 NP_name PU_dash IP PU_stop?40 | 1 ADVP_link PU:： | 1 PP PU_stop?50 | 1 NP PU:： NP
  CP_question: 2 IP SP:吗/呢 PU:？ | 1 IP PU:？

  IP: 1 clause
  clause: 52 settings?40 NP_subject aside?5 VP | 42 settings?35 VP | 2 settings?20 IP_subject VP_judging
  IP_next: 3 ADVP_link PU_comma?10 settings?20 NP_subject VP | 3 settings?15 NP_subject VP | 2 ADVP_link setting?20 VP | 3 VP
  IP_inner: 5 NP_subject VP | 4 VP
  IP_full: 8 settings?12 NP_subject VP | 2 settings?20 VP
  IP_subject: 1 VP_plain
  IP_bare: 1 VP
  IP_plain: 1 VP_plain
  aside: 1 PU_comma
  settings: 5 setting | 1 setting setting
  setting: >-
    28 CP_condition PU_comma?88 | 18 PP_setting PU_comma?85 | 9 PP_time PU_comma?80 | 6 LCP_time PU_comma?75
    | 22 ADVP_link PU_comma?65 | 3 IP_purpose PU_comma | 3 PP_reason PU_comma | 2 NP_time PU_comma?50 | 2 LCP PU_comma?60
  CP_condition: 14 ADVP_if IP_inner SP:的话?4 | 1 ADVP_if IP_two
  IP_two: 1 IP_inner PU_comma?50 CC_clause IP_inner
  ADVP_if: 1 CS
  ADVP_link: 1 AD_link
  IP_purpose: 1 VP_wish
  VP_wish: 1 VV:要/想要/若要/想 VP_plain
  PP_reason: 3 P:由于/因为/因 IP_full | 3 P:为了/为 IP_bare | 1 P:由于/出于 NP
  PP_time: 5 P:当/在/每当 LCP_time | 1 P:在/当 NP_when | 1 P:直到/直至 IP_inner
  NP_when: 1 CP NP_occasion
  NP_occasion: 1 NN:时候/情况/场合/过程/同时
  LCP_time: 8 IP_inner LC_time | 1 NP LC_time
  PP_setting: >-
    10 P:在 LCP | 6 P_topic NP | 1 P:对于/对/就 LCP_view | 1 P:除了/除 LCP_except | 1 P:从/自 LCP_start
    | 1 P:与/和/跟/像/如 IP_like | 1 P:通过 IP_plain
  LCP_view: 1 NP LC:来说/而言
  LCP_except: 1 NP LC:之外/以外/外
  LCP_start: 1 NP LC:起/开始/以来
  IP_like: 1 NP VP_like
  VP_like: 1 VA:一样/不同/类似/相比/相反/那样
  NP_time: 1 NT

  VP: 50 VP_single | 9 VP_joined | 22 adverbials VP_inner | 14 VP_modal | 4 VP_means
  VP_inner: 60 VP_core | 14 VP_modal | 4 VP_joined | 5 VP_means | 4 VP_ba | 5 VP_passive
  VP_single: 1 core
  VP_plain: 70 action | 16 adverbials_plain VP_action | 6 VP_action CC_verb VP_action | 5 VP_action VP_so | 3 BA IP_ba
  VP_action: 1 action
  VP_core: 1 core
  VP_joined: >-
    6 VP_short CC_verb VP_short | 5 VP_short PU_comma VP_then | 3 VP_short PU_comma CC_verb VP_short
    | 1 VP_short PU_comma VP_short PU_comma CC_verb?60 VP_short | 1 VP_action PU:、 VP_action CC_verb VP_action
    | 1 VP_short PU_comma?50 VP_instead
  VP_short: 6 core | 3 adverbials VP_core | 1 modal VP_plain
  VP_then: 3 ADVP_link VP_short | 2 core | 2 adverbials VP_core | 2 modal VP_plain | 1 MSP:以便/以 IP_inner
  VP_instead: 1 ADVP_but VP_denial
  ADVP_but: 1 AD:而
  VP_denial: 3 VC:不是/非 NP | 2 VC:不是 VP_plain | 1 ADVP_not VP_action
  ADVP_not: 1 AD:不/未/不再/没有/并未
  VP_means: 5 VP_using VP_so | 3 VP_action VP_so | 2 VP_using VP_action | 1 VP_action PU_comma VP_so | 1 PP_means VP_so
  VP_using: 1 VV:使用/用/利用/调用/采用 NP
  PP_means: 2 P:通过 IP_plain | 2 P:通过/以/用 NP
  VP_so: 5 MSP VP_plain | 1 MSP:以便 IP_inner
  VP_modal: 1 modal VP_governed
  VP_governed: >-
    50 action | 20 adverbials_plain VP_action | 9 SB VP_done | 3 LB IP_agent | 5 BA IP_ba | 5 VP_action CC_verb VP_action
    | 4 VP_using VP_so | 4 VC NP | 1 VE NP | 2 PP_means VP_so
  modal: 1 VV_modal
  VP_ba: 1 BA IP_ba
  IP_ba: 1 NP_object VP_disposal
  VP_disposal: 8 VV_into NP_object | 4 VV_trans PP_after | 2 VV_trans AS?20 | 2 adverbials_plain VP_done | 1 VV:作为/当作 NP_object VP_action
  VP_passive: 7 SB VP_done | 1 LB IP_agent
  IP_agent: 1 NP_object MSP:所?30 VP_verb
  VP_done: 6 VV_trans | 2 VV_into NP_object | 3 VV_trans PP_after | 1 VV:用于/用来 IP_plain | 1 ADVP VP_verb
  VP_verb: 1 VV_trans
  VP_judging: 4 ADVP?50 VP_adjective | 3 ADVP?30 VP_copula | 3 modal VP_plain | 2 core
  VP_adjective: 1 VA
  VP_copula: 1 VC NP

  core: >-
    58 action | 13 VC NP_predicate | 3 VC CP_predicate | 4 VE NP | 6 VA | 1 VE NP VP_modal | 1 VC:是 IP_bare
    | 2 SB VP_done | 2 BA IP_ba | 1 VA PP_after | 1 VC:是 PP | 1 VV:如/例如/比如/即 NP
  action: >-
    100 VV_trans AS?5 NP_object | 12 VV_intrans AS?4 | 7 VV_trans | 9 VV_state NP_object | 9 VV_trans PP_after
    | 4 VV_into NP_object | 8 VV_say PU_comma?12 IP_full | 7 VV_control IP_plain | 5 VV_cause NP_object IP_bare
    | 2 VCD NP_object | 2 VV_trans NP_object PP_after | 2 VV_light NP_deed | 1 VV_trans NP_object QP | 1 VV_trans PU:： NP
    | 1 VV_trans NP_object PRN | 1 VV_intrans PRN | 2 VV_trans NP_object PU_comma VP_example | 3 VRD NP_object | 1 VRD
    | 5 VV_trans NP_object VP_as | 4 VV_trans NP_object VP_so | 1 VV_trans NP_object CC:并 VP_with | 3 VV_trans NP_object PU_comma VP_adding
    | 2 VV_trans AS?20 NP_object PU_comma IP_adding | 1 VV_trans NP_object PU_comma PP_until
  VP_example: 1 VV:如/例如/比如/即/包括 NP
  VP_as: 3 VV:作为/作为/代替/用于/用作 NP_object | 1 VV:了解/获取/查看 NP_object
  IP_adding: 1 NP_resuming VP
  NP_resuming: 3 PN:它/其中/它们/这/其 | 1 DT:该/这些/此 NN
  PP_until: 1 P:直到/直至/除非 IP_inner
  VP_with: 1 VV:附带/带有/使用 NP_object
  VP_adding: 3 VV:附带/带有/包含/具有/表示/使用 NP_object | 2 VP_short | 1 VP_so | 1 PP_agent VP_verb | 1 VV:用于/用来 IP_plain
  VRD: 1 VV_trans VV:到/出/出来/起来/掉/成/为/完/好
  VCD: 3 VV_trans CC:和/或/并 VV_trans | 1 VV_trans VV_trans
  NP_deed: 3 NN_deed | 1 NN NN_deed
  PP_after: 6 P:为/成 NP_object | 4 P:到/至 place | 3 P:于 NP_object | 3 P:在 LCP | 2 P:给 NP_object | 1 P:自 NP_object
  place: 2 NP_object | 1 LCP
  CP_predicate: 3 IP_quality SP:的 | 3 IP_agented SP:的
  IP_quality: 1 VP_quality
  VP_quality: 3 VA | 2 ADVP_degree VP_adjective | 1 PP_compare VP_adjective | 1 VV:可/不可 VP_verb
  IP_agented: 1 VP_agented
  VP_agented: 1 PP_agent VP_verb
  PP_agent: 5 P:由 NP_object | 3 P:在 LCP | 2 P:通过/用/以/从/为 NP_object
  PP_compare: 1 P:与/比/和/对 NP_object

  adverbials: 50 ADVP | 12 ADVP ADVP | 25 PP | 7 ADVP PP | 2 PP ADVP | 2 DVP | 2 PP PP | 1 NP_time | 2 PP_time | 1 LCP
  adverbials_plain: 55 PP | 25 ADVP_manner | 8 DVP | 4 PP ADVP_manner | 4 PP PP | 5 PP_time
  ADVP: 60 AD | 25 AD_manner | 6 AD_degree
  ADVP_manner: 20 AD_manner | 1 JJ:显/隐 NN:式
  ADVP_degree: 1 AD_degree
  DVP: 1 VP_quality DEV:地
  PP: 30 P:在 LCP | 40 P NP_object | 8 P:从 place | 4 P:通过 IP_plain | 4 P:在 NP_object | 1 P:像/如 IP_like
  LCP: 1 NP_object LC

  NP_subject: 60 nominal | 22 PN | 5 NP_simple CC_noun NP_simple | 4 NP_simple PRN | 1 CP
  NP_object: 84 nominal | 4 PN | 7 list | 4 NP_simple PRN | 1 NP_modified PRN
  NP_predicate: 84 nominal | 7 list | 4 NP_simple PRN
  NP: 88 nominal | 8 list | 4 NP_simple PRN
  list: >-
    6 NP_simple CC_noun NP_simple | 2 NP_simple PU_list NP_simple more?40 more?15 CC_noun NP_simple
    | 1 NP_simple PU_list NP_simple more?40 ETC?30 | 2 NP_modified CC_noun NP_modified | 1 NP_simple CC_noun NP_modified
    | 0.5 NP_simple CONJP NP_simple
  CONJP: 1 CC:而 VC:不是/非
  more: 1 PU_list NP_simple
  nominal: 50 nouns | 20 determiner ADJP?8 NP_nouns | 3 ADJP NP_nouns | 27 modified
  NP_simple: 8 nouns | 2 determiner NP_nouns | 1 ADJP NP_nouns
  NP_modified: 1 modified
  modified: >-
    30 DNP NP_head | 22 CP NP_head | 8 determiner CP NP_head | 5 determiner DNP NP_head | 2 CP determiner NP_nouns
    | 2 DNP DNP NP_head | 2 CP DNP NP_head | 1 DNP CP NP_head | 1 NP_named NP_nouns
  NP_named: 1 NP_name CC_noun NP_name
  NP_name: 1 name
  NP_head: 9 nouns | 1 ADJP NP_nouns | 1 NP_nouns CC_noun NP_nouns
  NP_nouns: 1 nouns
  nouns: >-
    36 NN | 22 name | 12 NN NN | 12 name NN | 4 NN_deed NN | 4 NN_deed | 2 NN NN_deed | 3 NN name | 2 NN NN NN | 2 name NN NN
    | 2 NN NN_suffix | 2 NN_deed NN_suffix | 1 name NN_deed NN | 1 name name | 1 NN CD_figure | 1 name CD_figure | 2 CD_figure
    | 1 NR NN?50 | 3 NN_part NN_part | 1 NN NN_part NN_part | 1 name NN_part NN_part | 1 NN_deed NN_part NN_part
  name: 12 NN_latin | 1 PU:" NN_latin PU:" | 1 PU:“ NN PU:” | 1 PU:' NN_latin PU:'
  determiner: 11 DP | 9 QP
  DP: 12 DT | 1 DT:这/该/每/某/此 CLP | 1 DT QP
  QP: 12 CD | 2 CD_figure CLP | 1 CD:一/两/三/几/多 CLP | 1 OD
  CLP: 1 M
  ADJP: 6 JJ | 0.3 JJ:显/隐 NN:式 | 1 ADVP_degree ADJP_bare | 1 AD:可/不可/已/未/只/非 VV_trans | 0.4 AD:可 VV:选
  ADJP_bare: 1 JJ
  DNP: 60 NP_owner DEG:的 | 12 LCP DEG:的 | 10 ADJP DEG:的 | 4 PP_topic DEG:的 | 1 QP DEG:的
  NP_owner: 85 nominal | 9 PN | 4 NP_simple CC_noun NP_simple
  PP_topic: 1 P:对/关于/针对/有关/对于/与 NP_object
  CP: 1 IP_relative DEC:的
  IP_relative: >-
    28 VP_quality | 22 VP_plain | 14 VP_verb | 8 VP_agented | 7 NP_subject VP_gap | 7 VP_gap | 4 VP_modal_gap
    | 3 NP_subject VP_copula | 3 VP_short | 2 VP_related
  VP_related: 1 PP_compare VP_relating
  VP_relating: 1 VV:关联/相关联/对应/匹配/有关/相关/等价/兼容/相连
  VP_gap: 4 MSP:所 VP_verb | 4 VV_trans | 2 ADVP VP_verb | 2 SB VP_done | 1 PP VP_verb
  VP_modal_gap: 1 VV:要/可/需要/可以/可能/将要 VP_done
  PRN: 5 PU:( NP PU:) | 3 PU:( IP PU:) | 2 PU:( VP_example PU:) | 1 PU:( CP_condition PU:) | 1 PU:( PP PU:) | 1 PU:[ NP PU:]

# The commonest come first, and are drawn most often. A * stands for letters drawn at random, and a # for a digit.
words:
  PU_stop: 。 。 。 。 。 。 。 。 。 。 ： 。 ： 。 . ； ！
  PU_comma: ，
  PU_between: ， ， ， ， ； ， ： ， ， ， —
  PU_list: 、 ， ， 、 /
  PU_dash: "--- ： -- — -"
  NN_latin: "* *() *_* Python *.*() * None True False C* Http* *.* Unicode API Windows *Error --* * __*__() URL ASCII"
  CD_figure: "# ## #.# ### #### #.## 0"
  CD: 一个 两个 多个 一些 一种 许多 三个 一条 两种 一组 几个 很多 一行 一次 大量 几种 多种 一系列 三种 一项 四个 一对 一段 一份 零个 零 大多数 单个 更多 少数 多条 一套 若干 一半
  OD: 第一个 第二个 第三个 第一 第二 第三 首个 第一行 第一项 第一次
  M: 个 种 次 位 条 项 行 字节 秒 年 月 日 天 组 类 层 倍 段 份 台 步 毫秒 分钟 小时
  DT: 此 该 所有 这个 这些 任何 其他 每个 这种 某些 本 某个 任意 这 以下 下列 各种 整个 同一个 其它 全部 上述 同一 有些 那些 哪些 某 这一 某种 各个 其余 每 哪个 那个 各 另 每种 任一 此类 所述 前述 什么 何种
  PN: 它 你 这 其 它们 我们 此 其中 您 自己 本身 这里 以下 他们 我 自身 后者 两者 前者 之 那 什么 此处 二者 各自 彼此 那里 哪里 谁 他 这些
  NT: 现在 当前 目前 之前 以前 此时 未来 这时 最近 先前 过去 将来 以后 最初 今天
  NR: 中国 日本 美国 英语 中文 日语 欧洲 北京 英国 法语 德语 俄语 因特网
  LC: 中 中 上 下 内 里 之间 之中 内部 之外 之上 之内 之下 间 以上 以外 外 当中 里面 以内 以下 处 前面 后面 上面 下面 方面
  LC_time: 时 时 时 之前 后 之后 前 期间 以后 以前 为止
  P: 通过 对 以 由 与 为 用 根据 向 按 从 针对 按照 作为 基于 给 和 比 跟 依据 像 经 经由 随 往 沿 同 相对于 随着 借助
  P_topic: 对于 关于 作为 根据 通过 除了 针对 对 按照 随着 有关 相比 如
  CS: 如果 如果 如果 虽然 即使 除非 若 只要 无论 一旦 尽管 只有 即便 不管 不论 假如 假设 要是 无论是 仅当
  CC_noun: 和 或 和 或 以及 与 或者 或是 及 及其 / 还是
  CC_verb: 并 并 并且 或 或者 且 而 但 而且 或是 而是 还是 又
  CC_clause: 并且 且 或者 或 而 但 而且
  MSP: 来 来 以 来 以便 去 用于 用以 从而 而 以供
  BA: 将 把 将
  SB: 被
  LB: 被 被 受 为
  AS: 了 了 了 了 过 着
  ETC: 等 等等 之类
  VC: 是 是 为 是 为 不是 就是 这是 只是 并非 应为 不为 非 还是 像是
  VE: 有 有 没有 有 还有 无 只有 另有
  AD_link: >-
    则 例如 但 因此 但是 而 并且 否则 那么 然后 因为 所以 此外 同时 比如 不过 即 然而 而且 另外 因而 首先 最后 通常 举例来说 也就是说 实际上
    或者 换句话说 相反 当然 从而 随后 接下来 于是 为此 其中 另一方面 除此之外 具体来说 一般来说 简而言之 接着 同样 其次 总之 进而 由此
  AD: >-
    将 不 也 都 则 已 还 就 只 是否 未 仅 通常 总是 已经 不再 均 再 仍然 并 正在 才 仍 始终 尚未 又 一般 几乎 永远 甚至 经常 一直 却 往往 确实
    至少 最好 一定 其实 也许 现已 仅仅 并未 从未 依然 曾经 尽量 如何 怎样 为什么 最终 没有 没 先 即 既 将要 即将 实际上 基本上 有时 肯定 或许 不仅 请 不要
    也就 亦 便 绝不 仅限 主要 最多 至多 特别 尤其 真的 恰好 正好 原本 刚
  AD_manner: >-
    直接 自动 重新 同时 显式 完全 再次 立即 正确 单独 分别 一起 隐式 强制 手动 明确 进一步 快速 动态 递归 随机 静默 首次 自行 相互 预先 原样 间接
    每次 多次 一次性 依次 逐个 逐步 正常 实际 默认 临时 异步 并行 尽可能 不断 共同 一同 持续 彻底 严格 详细 精确 安全 额外 独立 统一 新 这样 如此 反复
  AD_degree: 更 最 很 非常 不 较 更加 更为 足够 相当 太 十分 比较 完全 最为 不太 不够 极 略 相对
  JJ: >-
    新 默认 当前 特定 给定 标准 内置 子 非 空 原始 额外 特殊 可选 自定义 抽象 基本 全局 现有 具体 主要 异步 下层 底层 本地 普通 常规 通用 唯一 旧 初始
    主 高层 动态 静态 纯 第三方 局部 连续 高级 传统 原生 顶层 私有 内部 外部 父 元 负 正 单一 二进制 十进制 交互式 临时 虚拟 隐式 显式 可变 专用 公共 弱
    如下 同名 剩余 必需 已知 未知 早期 顶级 匿名 后续 最终 最新 最大 最小 最高 相应 对应 实际 真正 随机 固定 远程 典型 绝对 相对 优选 预定 上层 有序 反 只读 命名 多 单 双
  VA: >-
    相同 不同 类似 可用 简单 有效 有用 完整 相等 安全 正确 等价 兼容 无效 常见 容易 重要 必要 复杂 方便 一致 好 大 高 长 小 低 多 适当 详细 相似 相关 独立
    精确 常用 高效 便捷 合法 快 早 短 严格 简短 透明 稳定 合适 广泛 灵活 准确 无关 敏感 合理 紧凑 强大 实用 明显 显著 可靠 非法 良好 清晰 直观 确切 简洁
    严重 有趣 理想 丰富 清楚 流行 麻烦 困难 独特 友好 便利 全面 微妙 可行 奇怪 庞大 混乱 糟糕 少 慢 深 浅 宽 低效 均匀 平行 垂直 不变 为空 一样 完全相同 可见 有限
  VV_modal: >-
    会 可以 可 可能 必须 需要 应当 不会 要 应该 不可 不能 无法 能 将会 应 能够 需 想要 只能 想 不必 即可 无需 才能 只会 还会 不应 希望 得以 难以
    不得 须 不用 不想 还要 仍会 易于 足以 愿意
  VV_trans: >-
    返回 使用 调用 创建 提供 定义 包含 引发 指定 支持 实现 设置 执行 表示 添加 处理 运行 获取 允许 接受 请参阅 读取 导入 包括 访问 修改 显示 参见 检查 生成 描述
    转换 匹配 写入 传入 解析 打开 查找 附带 传递 编写 给出 替换 关闭 增加 安装 加载 移除 改变 选择 删除 产生 了解 存储 控制 打印 忽略 初始化 带有 绑定 构建
    等待 确定 搜索 保存 检测 找到 启动 编码 解码 更新 计算 启用 指明 保持 触发 接收 更改 注册 插入 避免 获得 抛出 保留 分配 查看 释放 发送 得到 介绍 列出 加入
    捕获 采用 覆盖 填充 重写 恢复 验证 报告 引入 提取 禁用 发现 取消 跟踪 管理 省略 演示 遇到 解释 发出 停止 终止 识别 遍历 复制 阅读 重置 重载 合并 看到 提交
    清理 激活 利用 进入 加上 代替 维护 简化 丢弃 封装 收集 清除 区分 理解 刷新 满足 遵循 构成 参阅 建立 解决 展示 修复 收到 拆分 涉及 排除 销毁 发起 消除 清空 持有
    输出 输入 记录 引用 测试 比较 映射 配置 连接 构造 格式化 限制 应用 完成 继承 编译 请求 做 标记 阻塞 排序 退出 结束 声明 压缩 传输 发布 包装 影响 重复 组合 查询
    共享 模拟 回收 缓存 写 调试 分隔 分发 唤起 序列化 弃用 改用 新增 拷贝 定制 见 指示 封存 嵌入 撰写 开发 优化 打包 改进 调整 移植 存放 重定向 讨论 导出 加密 拼接 分析
    公开 移动 解压缩 中断 冻结 锁定 传播 破坏 去除 截断 载入 增强 重命名 读 切换 编辑 下载 监视 减少 取代 跳过 隐藏 暴露 造成 开启 反映 提升 扫描 唤醒 过滤 交换 屏蔽
    检索 占用 绘制 新建 禁止 重用 引起 判断 寻找 放置 升级 暂停 查阅 监听 播放 提高 拒绝 带来 展开 绕过 保护 解压 确认 追加 撤销 取出 找出 测量 去掉 筛选 卸载 分割 重建
    迭代 扩展 命名 赋值 关联 替代 参考 求值 分组 缓冲 设计 舍入 追踪 派生 解读 对齐 解包 调度 设定 改写 降低 上传 旋转 驱动 形成 设有 照射 加热 冷却 混合 涂布 固定 支撑
    容纳 供给 排出 制造 制备 去 取 加 用 找 看 带 换 组成 详见 参看 访问到 用到 适用 打 改动 消耗 通知 转化 表达 模仿 节省 部署 推断 还原 注入 重构 分派 带上
  VV_state: >-
    具有 用于 作为 表示 基于 指向 来自 代表 属于 等于 取决于 相当于 位于 成为 大于 小于 依赖于 处于 符合 超过 适合 超出 拥有 依赖 等同于 不同于 存在 受到 含有 具备 缺少
    高于 低于 少于 多于 等效于 在于 名为 称为 对应 针对 不带 像 如同 涵盖 除以 乘以 减去 先于 限于 面向 指 叫 在 有助于 不受 仅限于 用作 视为
  VV_into: >-
    设为 传给 用作 视为 称为 改为 作为 当作 发送到 放入 放在 变为 转为 分为 写成 转换成 变成 发送给 移至 存入 赋给 拷贝到 复制到 放到 分成 发给 发送至 视作 加入 写入 留给
  VV_intrans: >-
    存在 发生 失败 开始 出现 运行 结束 完成 成功 工作 退出 改变 变化 匹配 阻塞 超时 出错 生效 崩溃 溢出 返回 如下 适用 继续 停止 起作用 丢失 冲突 缺失 耗尽 损坏 失效 过时
    对应 迭代 交互 通信 递增 重叠 所示 所述 所在 未指定 未定义 发生变化 不起作用 保持一致 启动 终止 增长 转动 移动 旋转 接触 下降 上升 流动 报错 就绪 开头 结尾 打头
  VV_say: 注意 表示 意味着 确保 说明 检查 知道 指定 保证 要求 假定 认为 表明 决定 假设 确定 希望 建议 发现 指明 测试 记住 判断 确认 指出 证明 说 是因为 看起来 控制 了解 演示 显示 规定 验证
  VV_control: 用于 用来 尝试 允许 支持 开始 继续 避免 建议 考虑 推荐 试图 负责 防止 停止 旨在 选择 帮助 准备 计划 禁止 拒绝 打算 忘记 用于 喜欢 保持 变得 等待 要求
  VV_cause: 允许 导致 让 使 使得 要求 帮助 防止 阻止 告诉 令 强制 等待 供 建议 鼓励 指示 通知
  VV_light: 进行 执行 做 加以 作 得到 予以
  NN_deed: >-
    操作 实现 设置 调用 输出 输入 测试 编码 迭代 引用 支持 扩展 处理 转换 匹配 访问 记录 比较 映射 配置 连接 定义 导入 解析 安装 修改 描述 限制 赋值 请求 绑定 搜索 说明 标记
    警告 排序 解码 运算 计算 声明 审计 执行 运行 格式化 压缩 更改 传输 分配 包装 影响 组合 查询 模拟 回收 缓存 计数 验证 报告 调试 分组 缓冲 分发 注释 提示 设计 响应 变化
    序列化 管理 拷贝 解释 编程 开发 优化 改进 派生 调整 加密 分析 认证 同步 通知 通信 检查 继承 编译 初始化 控制 使用 选择 查找 替换 存储 构造 构建 加载 循环 命名 显示 检测 更新
  NN_part: 形 参 套 接 字 协 程 标 头 子 基 类 句 柄 码 位 实 元 回 调 日 志 面 值 器 帧 栈 流 端 源 包 键 锁 池 槽 链
  NN_suffix: 器 名 值 符 型 式 码 集 体 表 数 项 化 性 者 库 号 级 版 段 域 点 层 量 率 部 件 板 机
  NN: >-
    对象 函数 方法 模块 参数 字符串 类型 文件 类 值 属性 实例 列表 异常 名称 数据 代码 情况 字节 格式 选项 版本 字符 字典 信息 进程 结果 方式 错误 文档 语句 形式 元素 消息 整数
    模式 路径 序列 标准 事件 元组 位置 目录 线程 日志 系统 程序 用户 上下文 变量 形参 协议 示例 时间 接字 套 表达式 子类 数字 接口 包 默认值 关键字 解释器 字 行为 脚本 库 文本
    功能 缓冲区 平台 状态 位 部分 内容 命令 键 例子 顺序 成员 内存 源代码 命令行 段 基类 条目 应用程序 生成器 长度 返回值 空间 服务器 问题 符号 语法 语言 大小 特性 行 结构 集合
    管理器 处理器 地址 节点 串 窗口 描述符 指针 索引 常量 块 回调 工具 文件名 旗标 链接 流 标头 解析器 层级 目标 记录器 运算符 真值 数量 别名 数值 级别 面值 数组 标志 数据库 协程
    客户端 机制 枚举 环境 浮点数 细节 范围 队列 末尾 过程 任务 规则 区域 开头 资源 信号 环境变量 标注 锁 正则表达式 用法 控件 网络 方案 帧 回溯 含义 编解码器 详情 前缀 组 证书
    哈希 日期 一部分 作用域 部件 操作系统 容器 代理 贡献 点 风格 文件系统 目的 虚拟环境 数据类型 算法 子句 终端 字段 切片 精度 条件 规范 邮箱 注册表 字母 副本 过滤器 海龟 垃圾 空格
    用例 管道 框架 处理程序 归档 动作 颜色 操作数 标识符 斜杠 小节 树 分隔符 浏览器 性能 原因 设备 实体 该类 换行符 工厂 签名 项目 假值 该值 密码 视图 泛型 作用 屏幕 标签 构造函数
    软件包 指令 权限 表 组件 源码 括号 差异 编译器 策略 宏 语义 基础 效果 钩子 优先级 核心 布尔值 全局变量 引号 样式 可用性 句柄 列 码位 名字 补丁 页面 大小写 浮点 断言 逻辑 区别
    下划线 服务 做法 掩码 局部变量 错误处理 片段 复数 特征 算术 单位 函数调用 数据流 元类 源 版本号 栈 兼容性 子目录 场景 根 逗号 扩展名 实参 次数 事务 类别 教程 配置文件 规格 面板
    单元 圆括号 字节数 地方 通道 关系 结尾 套件 宽度 堆栈 缩进 源文件 模型 用处 空白 字符集 下标 负值 负数 键值 编号 意义 后缀 电子邮件 主机 调用者 行号 发行版 概念 比特 程序员 手册
    事情 单词 边界 指南 数据项 光标 音频 整型 编码器 速度 注解 小写 大写 历史 模板 句法 可执行文件 机器 指数 章节 控制台 步骤 磁盘 会话 词法 开发者 形状 分配器 子集 解码器 作者 堆
    文字 时区 槽 软件 身份 主机名 邮件 转换器 数据结构 布局 标题 测试用例 操作符 秒数 调试器 约定 信号量 摘要 间隔 人 开销 对话框 例程 时钟 图片 需求 写法 解决方案 等级 表单 变体
    计算机 坐标 初始值 计数器 技术 程度 参数值 文件夹 方向 主题 尺寸 原型 惯例 深度 表格 密钥 能力 入口 字体 副作用 效率 技巧 办法 来源 端口 缺陷 键盘 按钮 流程 阶段 图像 背景 引擎
    装置 部分 表面 材料 电路 电极 基板 电压 电流 温度 压力 轴 电动机 传感器 光 液体 气体 溶液 化合物 组合物 实施例 发明 权利要求 端部 壳体 开口 厚度 频率 图 壳 阀 泵 膜 芯片 车辆
