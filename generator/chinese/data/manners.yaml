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
