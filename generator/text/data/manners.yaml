# Model-labelled regular expressions, searched for in each word in lower case. A word that matches
# `never` is not written at all, and one that matches `unkind` is not written in an acrostic.
# Korean's `never` ends with old spellings, and with the stray syllables that are not words.
korean:
  never: >-
    놈 새끼 자식[아이]?$ ^[이저그]?년[아이의을은도들]?$ 계집 기집 병신 등신 바보 멍청 천치 머저리 미친 미쳤 미치 지랄
    씨[발팔] 시[발팔] ^좆 ^개[년놈새소자같] 썅 망할 망해 빌어먹 제기 젠장 염병 육시 우라질 오라질 꺼져 닥[쳐치] 뒈
    쓰레기 돼지 찌질 한심 못생 못난 뚱 멍텅 또라이 호구 재수 더러[운워] 더럽 역겨 똥 오줌 거지 비렁 상것 화냥 갈보
    창[녀기부] 기생 첩 잡[년것] 왜[놈년] 되놈 쪽발 짱깨 깜둥 검둥 양키 문둥 벙어리 귀머거 장님 소경 앉은뱅 절름 불구
    죽 자살 자해 자결 목[매맬맨] 투신 뛰어내 유서 독약 극약 시체 송장 살인 살해 손목 살기$ 칼 강간 겁탈 정조 성관계 섹스
    읍니 ^첨지 ^녜
    ^[^그이한다수또내것안더왜좀잘못할두저나난제네때게몇줄꼭큰될날된온말너참번건집본볼알곧듯일아방오걸전세갈물문푹후눈올새밤간늘든흰넌산긴채길둘달별맘잔첫꽃비봄울속잠뿐찬먼꿈빈불풀곳창앞몸책옛끝섬뒤돌숨글잎뜻빛님힘강숲틈향품넋곁삶옆춤해널뜰흙땅손옷담들귀임쉴둔]$
  unkind: >-
    싫 미[워운웠] 밉 짜증 헤어[지진질져졌] 이별 무덤 ^병[이을에든들원] 아[프파픈팠] 불행 불쌍 괴로 괴롭 지옥 저주 원수 우울
    실망 후회 포기 거짓 나[쁜빠쁘] 이상[한해하] 귀찮 때[려리린] 싸[우운워웠] ^술 담배 바람[피핀둥]
english:
  never: ^jews?$ ^moors?$ ^negro ^ethiop ^turks?$ ^gips ^whore ^rape ^ravish suicide self-slaughter
  unkind: >-
    villain knave bastard fool rogue rascal slave harlot strumpet bawd wench drab cuckold coward traitor
    treason tyrant wretch witch devil fiend ^hell damn curs ^hags?$ ^curs?$ ^dogs?$ ^ass(es)?$ swine toad
    monst ugly ^foul ^vile ^base idiot dull ^mad beggar thie liar ^hat(e|ed|es|eful|red)$ loath shame
    ^die[sd]?$ dying dead death kill murd slay slain slew slaught stab ^hang drown poison blood ^graves?$
    tomb bur(y|ied) cor[sp]e? corpse dagger knife plague ^sick disease ^rot ^lust false ^woe wound ^enem
    ^lords? ^sirs?$ sirrah ^madam ^dukes?$ ^liege ^friar ^nurse ^king ^lordship ^zounds ^xanth
# Words to start an acrostic's line with, for letters that the plays hardly use.
extra:
  english: I O Xanadu Xerxes Zeal Zealous Zephyr Zephyrs
