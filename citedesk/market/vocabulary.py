"""The words of a market question. A word that is neither here nor in the table is asked back."""

from functools import cache
from typing import Literal

from citedesk.market.names import singular

Kind = Literal["rank", "explain", "compare", "competitors", "forecast", "sensitivity", "white_space", "signals"]

# "tag value": its phrases. One that starts with ! belongs to market talk, and is enough to take a question.
_PHRASES = {
    "kind rank": "rank the,ranking,ranked,!prioritise,!prioritize,prioritised,prioritized,priority,focus,!invest,"
    "investing,investment,pursue,target,go after,double down,bet,!opportunity,promising,recommend,shortlist,"
    "!leaderboard,pick,concentrate on,put our money,should we play,should we launch,attention,!scorecard",
    "kind explain": "explain,why,tell me about,describe,overview,summary,summarise,summarize,profile,breakdown,"
    "break down,broken down,detail,deep dive,doing,performing,performance,perform,driver,driving,drive,analyse,"
    "analyze,analysis,snapshot,story,behind,picture,tell me more,walk me through,assess",
    "kind compare": "compare,compared,comparison,versus,vs,against,better,difference,differ,stack up,side by side",
    "kind competitors": "!competitor,!rival,player,company,manufacturer,maker,seller,supplier,firm,compete,competing,"
    "!competitive landscape,competition,who sell,who else sell,who make,leader,who lead,who is leading,dominate,"
    "!market leader,up against,who is winning,who own,who",
    "kind forecast": "!forecast,forecasted,projection,projected,project,predict,prediction,predicted,future,will,"
    "expect,expected,heading,headed,going forward,outlook,prospect",
    "kind sensitivity": "!sensitivity,sensitive,sure,certain,confident,confidence,robust,robustness,stable,stability,"
    "reliable,trust,weight,weighting,!weight change,!change the weight,!changed the weight,!different weight,!reweight,"
    "re weight,hold up,assumption,depend,solid,!rank range",
    "kind white_space": "!white space,!whitespace,white spot,gap,!untapped,missing,missing out,!underpenetrated,"
    "under penetrated,under represented,underrepresented,should we enter,could we enter,can we enter,to enter,"
    "absent or weak,weak or absent",
    "kind signals": "!signal,risk,threat,!headwind,!tailwind,external factor,outside factor,news,"
    "external trend,outside trend",
    "figure value": "size,sale,revenue,value,worth,how big,how large,how much,spend,spending,turnover,!market size",
    "figure growth": "growth,growth rate,grow,grew,grown,how fast,yoy,year on year,year over year",
    "figure cagr": "!cagr,compound growth,compound annual growth,long term growth",
    "figure gain": "gain,gained,absolute gain,absolute growth,added,increase,incremental",
    "figure volume_growth": "volume,volume growth,unit growth,real growth,volume driven,volume led",
    "figure price_growth": "price growth,price effect,price driven,price led,price increase",
    "figure split": "price or volume,price and volume,price volume,price vs volume,price versus volume,volume or price,"
    "volume and price,volume vs price,volume versus price",
    "figure history": "history,trend,over time,historical,by year,each year,over the year",
    "figure momentum": "momentum,acceleration,accelerating",
    "figure forecast_growth": "forecast growth,expected growth,projected growth",
    "figure hhi": "!hhi,!herfindahl,concentration,how concentrated,how competitive,how fragmented",
    "figure players": "number of player,number of competitor,number of company,how many player,how many competitor,"
    "how many company,how many manufacturer,how crowded",
    "figure leader_share": "leader share",
    "figure top3_share": "top three share,top 3 share,share of the top three,share do the top three",
    "figure company_share": "share,!market share,position,presence,we stand,are we doing",
    "figure company_rank": "our rank,do we rank",
    "figure company_share_change": "share change,share gain,change in share,change in our share,share changed,"
    "gaining or losing share",
    "figure neighbour_share": "neighbour,neighbor,neighbouring,neighboring,adjacent",
    "figure score": "score,scored,scoring",
    "figure rank": "rank",
    "figure attractiveness": "attractiveness,how attractive",
    "figure right_to_win": "!right to win",
    "figure outlook": "outlook score",
    "figure competition": "competition score",
    "most value": "biggest,largest,bigger,larger,big,large,best selling,top selling",
    "least value": "smallest,smaller,small",
    "most growth": "fastest,faster,!fastest growing,!fast growing,!growing fastest,!growing the fastest,grew fastest",
    "least growth": "slowest,slower,!slowest growing,!slow growing,growing slowest",
    "most score": "attractive",
    "most hhi": "concentrated,least competition,least competitive,low competition,little competition",
    "least hhi": "!fragmented,competitive,most competition",
    "most players": "crowded,most player,most competitor",
    "least players": "fewest player,fewest competitor,few competitor",
    "most company_share": "are we strongest,we are strongest,are we strong,we are strong,our strongest,!stronghold",
    "least company_share": "are we weakest,we are weakest,are we weak,we are weak,our weakest",
    "keep growing": "growing,rising",
    "keep shrinking": "shrinking,declining,falling,decline,declined,shrank,fell,contracting",
    "keep gaining": "!gaining share,!gained share,!gain share,!gaining market share,!winning share,gaining ground",
    "keep losing": "!losing share,!lost share,!lose share,!losing market share,!lost market share,losing ground",
    "keep new": "new,newly launched,launched",
    "keep present": "are we present,we are present,we sell,we play,we compete,are we in,we are in,we are already in",
    "keep absent": "absent,not present,no presence,we dont sell,we do not sell,dont we sell,do we not sell,"
    "we dont play,"
    "we are not in,are we not in,we arent in,arent we in,not playing",
    "order high": "top,best,highest,most,leading,strongest,greatest,high,higher,main,key,major",
    "order low": "bottom,worst,lowest,least,weakest,low,lower,avoid,!not prioritise,!not prioritize,"
    "!deprioritise,!deprioritize",
    "bound above": "above,over,more than,greater than,at least,exceeding,>,bigger than,larger than,faster than",
    "bound below": "below,under,less than,fewer than,at most,<,smaller than",
    "tone positive": "positive,favourable,favorable",
    "tone negative": "negative,adverse",
    "accuracy": "accurate,accuracy,error,backtest,back test",
    "next": "next,coming",
    "last": "last,latest,past,previous,this year,current,currently,today,now,right now",
    "year": "year,period",
    "except": "excluding,except,other than,apart from,besides,without",
    "by": "by,in term of,based on,sorted by,ranked by,according to",
    "own": "we,our,us,my,our company,ourselves",
    "noun": "!space,area,category,product,segment,niche,where,market that",
    "market": "market,overall market,whole market,total market,entire market,industry",
    "one": "it,its,that one,this one,this space,that space",
    "them": "they,them,their,those,these,that,this,there,both,the same",
    "ordinal 1": "first,1st,number one,top one,best one,winner",
    "ordinal 2": "second,2nd,runner up",
    "ordinal 3": "third,3rd",
    "ordinal 4": "fourth,4th",
    "ordinal 5": "fifth,5th",
    "count_of": "how many",
    "all": "all,every",
    "filler": "a,an,the,of,in,on,for,to,at,from,with,within,among,across,into,inside,about,and,or,plus,as,is,"
    "are,was,were,be,"
    "been,do,does,did,has,have,had,having,what,whats,which,how,should,would,could,can,may,might,i,me,you,your,please,"
    "show,give,tell,list,get,see,find,know,want,need,like,let,lets,look,looking,run,display,identify,so,then,"
    "also,too,ok,"
    "okay,thanks,thank,hi,hello,hey,just,really,any,some,each,one,between,than,if,when,still,up,out,overall,"
    "total,is there,"
    "are there,affect,affecting,apply,applying,relevant,impact,influence,matter,say,outside,external,result,data,table,"
    "rate,range,figure,number,well,good,make,made,come,coming from,split,due,go,going,happen,happening,stay,remain,"
    "driven,led,support,supporting,quick,quickly,fast,strategic,effort,resource,likely,think,much,"
    "instead,again,already,yet,"
    "business,portfolio",
}
NUMBER_WORDS = {
    **dict(zip(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(2, 11), strict=True)),
    **{"twelve": 12, "fifteen": 15, "twenty": 20},
}
# A table's spaces may go by any noun, but never by one of these.
OTHER_DIMENSIONS = frozenset(
    {"country", "region", "state", "city", "territory", "customer", "channel", "store", "month", "quarter", "employee"}
)


@cache
def phrases() -> dict[tuple[str, ...], tuple[str, str, bool]]:
    """Each phrase's words, with its tag, its value and whether it is market talk."""
    found = {}
    for meaning, listed in _PHRASES.items():
        tag, _, value = meaning.partition(" ")
        for phrase in listed.split(","):
            found[tuple(map(singular, phrase.lstrip("!").split()))] = (tag, value, phrase.startswith("!"))
    return found


@cache
def known_words() -> frozenset[str]:
    return frozenset(word for phrase in phrases() for word in phrase) | frozenset(NUMBER_WORDS) | OTHER_DIMENSIONS
