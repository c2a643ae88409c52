# Model-labelled. Verse is usually a gift, so these stay out unless the user's own words bring them.
forbidden: >-
  死 病 坟 墓 冢 葬 丧 殡 棺 柩 尸 骸 髑 髅 殁 殂 殇 殒 殉 薨 夭 亡 毙 杀 戮 诛 屠 弑 斩 血 鬼 魅 魑
  哭 恸 悼 挽 吊 奠 祭 疾 疴 疮 瘴 疠 疫 痛 瘦 癯 瘠 灾 祸 凶 殃 厄 孽 毒 狱 囚 刑 罪 辱 耻 冤 仇 孀 寡 鳏
  愚 蠢 笨 痴 呆 傻 丑 陋 贱 鄙 庸 拙 劣 顽 钝 懦 奸 佞 邪 恶 贼 盗 寇 奴 婢 妾 娼 妓 淫 猪 狗 豕 驴 鼠 蝇
  蛆 虱 粪 屎 尿 溺 臭 秽 腐 朽 聋 盲 瞎 哑 跛 秃 乞 丐 蛮 虏 夷 胡 戎 狄 羌 衰 废 滚 骂 憎 嗤 谗 谤 骨 饿
forbidden_words: >-
  黄泉 九泉 泉下 泉台 夜台 九原 北邙 蒿里 薤露 长眠 永诀 绝笔 招魂 孤魂 游魂 断魂 魂断 断肠 肠断 薄命
  薄幸 仙去 仙逝 遗像 遗恨 遗容 宿草 佳城 铭旌 西归 归西 不起 残生 残年 余生 垂老 老朽 无用 不才 非才
  无能 不肖 小人 无知 无耻 可笑 堪笑 潦倒 落魄 穷途 途穷 无成 下流 畜生 禽兽 小子 竖子 不如 不及 无才
# Allowed, but leaned away from.
gloomy: >-
  愁 恨 怨 悲 哀 泪 泣 涕 伤 凄 惨 苦 忧 叹 嗟 惆 怅 憔 悴 寂 寞 孤 残 老 贫 穷 荒 败 破 零 怜 愧 惭 悔
  懒 倦 厌 恼 饥 乱 兵 战 僧 佛 禅 衲 官 吏 臣 诏 鬓 翁
# GB 2312 has these, but in the corpus they are old spellings of 沉, 着 and the like.
outdated: 沈 著 於 徵 麽 馀 後 蚤
# Titles for an acrostic with no topic. Left alone, the model writes an official's compliments.
scenes: >-
  春日 春晓 春晴 春游 春江 早春 晚春 初夏 夏夜 新秋 秋夜 秋江 秋晴 雪晴 月夜 江上 江村 湖上 西湖 溪上 溪亭 泛舟
  山中 山居 山行 晚晴 晚步 晓起 雨后 小园 池上 竹窗 寻梅 荷花 海棠 桃源 江南 登楼 幽居 采莲 柳枝 水村 夜泊 花下
# The model's favourite pairs. Each request goes without some, so that none is in every other poem.
stock: >-
  风吹 不知 何处 知何 处是 人间 无人 江南 消息 春风 东风 好风 梅花 杨柳 桃李 春色 独倚 倚阑 阑干 回首 夕阳
  悠悠 萋萋 漠漠 纷纷 无限 不见 平生 白云 扁舟 万里 千里 万顷 明月 第一 十二 一枝 一片 昨夜 深处
  芙蓉 徘徊 万事 一声 茫茫 十年 翩翩 萧萧 西风
# Characters that the corpus doubles at least 60 times, and in at least 1.2% of their uses; and 人声事.
doubled: >-
  人 声 事
  悠 纷 年 萧 日 处 茫 区 青 往 时 匆 寂 漠 苍 翩 堂 依 冥 冉 行 重 迢 渺 亭 草 漫 历 家 耿 扰 夜 飘 岁 落 寥
  凛 浩 迟 衮 沈 霏 阴 蒙 袅 离 泠 杳 滔 朝 皎 森 娟 凄 煌 团 昏 累 深 细 盈 点 潺 忽 纤 巍 沉 脉 垂 字 双 兀
  片 步 两 涓 飕 碌 星 绵 炯 萋 熙 溶 物 隐 咄 默 休 小 种 叶 淡 欣 飒 峨 营 了 层 稍 悄 赫 腾 猎 郁 厌 泛 肃
  斑 潇 粲 英 皇 洋 惨 蔼 遥 苒 个 喧 枝 融 疏 灼 采 村 微 瑟 栖 矫 珊 面 的 湛 岩 叠 荧 鳞 炎 汲 淅 呵 黯 拳
  摇 滴 拂 丝 嗟 陶 班 棱 啾 葱 濯 密 徐 轧 昭 琅 频 渐 奕 戢 切 荡 冬 楚 霭 簇 唧 毵 役 澹 潭 惺 滟 茸 念 栩
  翻 戚 莽 句 习 薄 济 丁 嗷 汹 拍 索 哀 汤 籍 粼 杲 轩 丛 浅 溅 温 憧 恰 磊 孜 芊 汩 翼 短 靡 醺 穆 眷 滚 艳
  恋 谆 急 鲜 劳 整 津 晖 蔌 盎 恻 策 昂 辉 款 皑 浑 锵 呜 寸 各 鼎 盘 琐 穰 烂 恢 勤 缓 闪 差 洒 忙 渠 眇 翳
  矗 坎 蘧 烈 猗 熠 嘈 兢 淙 岌 酣 颗 磷 扬 漾 滑 汪 挺 菲 簌 诜 聒 弯 剪 宛 殷 踽 泱 骚 眈 坦 表 怪 淼 喔 篇
  忡 弥 猩 呦 隆 些 涔 扑 怡 卿 蚩
