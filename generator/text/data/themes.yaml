# Model-labelled. Words that belong together. Each line is drawn towards one, which keeps a text on
# its topic and away from the corpus's commonest phrases. The first of a row names the theme.
korean:
  - 바다 물결 파도 바람 노을 멀리 푸른 모래 하늘
  - 별 밤 하늘 어둠 꿈 달빛 새벽 고요 빛나
  - 봄 꽃 바람 향기 햇빛 나비 언덕 피어 노래
  - 여름 바다 구름 햇빛 푸른 그늘 바람 하늘
  - 가을 바람 낙엽 하늘 저녁 편지 나무 그리운
  - 겨울 눈이 하얀 바람 밤 따뜻 기다 봄
  - 비 창 소리 밤 구름 젖은 우산 거리 눈물
  - 사랑 마음 가슴 그대 영원 행복 노래 미소 함께
  - 이별 눈물 떠나 기억 추억 그리운 마지막 세월 잊을
  - 그리움 그리운 멀리 기다 꿈 편지 밤 이름 추억
  - 고향 어머니 마을 하늘 언덕 옛 저녁 돌아 그리운
  - 꿈 밤 별 아침 날개 하늘 노래 멀리
  - 아침 햇빛 새벽 이슬 새로운 하늘 노래 웃음
  - 친구 함께 웃음 우리 마음 추억 오래 언제나
  - 생일 오늘 축하 선물 행복 꽃 노래 웃음
  - 달 밤 그림자 구름 고요 창 물 꿈
  - 꽃 향기 봄 이슬 바람 붉은 피어 가슴
  - 노래 소리 바람 가슴 마음 하늘 작은 멀리
english:
  - love heart sweet dear kiss true eyes joy
  - beauty fair eyes bright sweet grace flower sun
  - night stars moon light heaven dream sleep morning
  - spring flowers sun sweet summer fresh wind happy
  - friend faith honour gentle noble true hope happy
