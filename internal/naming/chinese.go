package naming

import (
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/infer"
	"github.com/toolcrib/toolcrib/internal/words"
)

// glossary gives the English for the Chinese words that tools use most, apart from the verbs that infer knows.
// Names are nearly always English, so this is what lets a Chinese description be held against one.
const glossary = `the: 的 了 一个 一個 一条 一项 某个 某 该 該 此 本 这个 其 指定 特定 给定 对应 相应 相关 相關 有关 可以 可 能够 用于 用来 用於 通过 透過 根据 根據 基于 按照 使用 进行 支持 帮助 接口 功能 并 並 中 内 上 下
and: 和 与 與 及 以及
or: 或 或者
not: 不 不要 不会 不能 不含 不包括 不支持 除了
tool: 工具 助手
all: 所有 全部
batch: 批量
new: 新的
information: 信息 资讯 資訊 详细信息 基本信息 情况
detail: 详情 詳情 明细 详细 詳細
data: 数据 數據 资料 資料
content: 内容 內容
status: 状态 狀態
result: 结果 結果
request: 请求 請求 申请
thing: 东西 事情
list: 列表 清单
profile: 档案
user: 用户 用戶 使用者
account: 账户 账号 帳戶 帳號
customer: 客户 客戶 顾客
employee: 员工 員工
member: 成员 成員
contact: 联系人
department: 部门 部門
group: 群组 分组
role: 角色
permission: 权限 權限
company: 公司 企业
order: 订单 訂單
product: 商品 产品 產品
inventory: 库存 庫存
price: 价格 價格
invoice: 发票 發票
bill: 账单
balance: 余额
transaction: 交易
coupon: 优惠券
contract: 合同
shipment: 物流 快递
address: 地址
file: 文件 檔案
folder: 文件夹 目录 目錄
document: 文档 文檔
article: 文章
paper: 论文 論文
note: 笔记 筆記
page: 页面 頁面
webpage: 网页 網頁
website: 网站 網站
url: 链接 网址
text: 文本 文字
image: 图片 图像 圖片 照片
video: 视频 影片
audio: 音频
music: 音乐 歌曲
movie: 电影
book: 图书 书籍
chart: 图表
table: 表格 数据表
database: 数据库 資料庫
field: 字段
template: 模板
tag: 标签 標籤
category: 分类 类别
message: 消息 訊息
email: 邮件 郵件
sms: 短信
task: 任务 任務
project: 项目 專案
ticket: 工单 车票
meeting: 会议 會議
calendar: 日历
event: 日程 事件
report: 报告 报表 報告
log: 日志
history: 历史 歷史
version: 版本
code: 代码
repository: 仓库
branch: 分支
server: 服务器
device: 设备
application: 应用
weather: 天气 天氣
keyword: 关键词 关键字
news: 新闻 新聞
stock: 股票
fund: 基金
flight: 航班
hotel: 酒店
train: 火车 列车
route: 路线
location: 位置 地点
city: 城市
map: 地图
time: 时间 時間
date: 日期
recipe: 菜谱 食谱
course: 课程
student: 学生
patient: 患者 病人
knowledge: 知识库 知识`

// No entry of the glossary or verb has more characters than this.
const longestChineseWord = 4

var english = sync.OnceValue(func() map[string]string {
	all := make(map[string]string, 256)
	for line := range strings.Lines(glossary) {
		meaning, chinese, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(chinese) {
			all[word] = meaning
		}
	}
	return all
})

// InEnglish yields the lower-case words of a text, with the Chinese words that are known put into English.
// What lies between those comes as it is written. With each comes whether it can be a verb: 订单 is "order", but only the noun.
func InEnglish(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for word := range words.All(text) {
			if isChinese(word) {
				if !translate(word, yield) {
					return
				}
			} else if !yield(word, true) {
				return
			}
		}
	}
}

func isChinese(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return words.IsCJK(first)
}

// translate takes the longest known word at each place of a run, and reports whether to go on.
func translate(run string, yield func(string, bool) bool) bool {
	unknown := 0
	for at := 0; at < len(run); {
		meaning, isVerb, width := longestWordAt(run[at:])
		if meaning != "" {
			if unknown < at && !yield(run[unknown:at], false) || !yield(meaning, isVerb) {
				return false
			}
			unknown = at + width
		}
		at += width
	}
	return unknown == len(run) || yield(run[unknown:], false)
}

// longestWordAt returns the meaning and bytes of the word that text starts with, or no meaning and one character's bytes.
func longestWordAt(text string) (meaning string, isVerb bool, width int) {
	var ends [longestChineseWord]int
	count := 0
	for end := 0; count < len(ends) && end < len(text); count++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
		ends[count] = end
	}
	for i := count - 1; i >= 0; i-- {
		word := text[:ends[i]]
		if meaning := english()[word]; meaning != "" {
			return meaning, false, ends[i]
		}
		if i == 0 || i == longestChineseWord-1 {
			continue
		}
		if verb, found := infer.LookupVerb(word); found {
			return verb.Base, true, ends[i]
		}
	}
	return "", false, ends[0]
}
