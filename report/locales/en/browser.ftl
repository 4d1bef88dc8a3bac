# Sonor in a browser. There a message `browser-KEY` takes the place of `KEY`.

## Before the screens are there

page-loading = Getting Sonor ready…
page-no-scripts = Sonor needs JavaScript. Allow it for this page, then reload.
page-insecure = A browser gives the camera only to a secure page. Open Sonor by an address that begins with https://.
page-too-old = This browser is too old for Sonor. Update it, or use Chrome 102, Firefox 132, Safari 16.4 or a later one.
page-no-webgl = This browser can't draw Sonor's screens, because WebGL is off. Switch on hardware acceleration in its settings, leave Lockdown Mode for this site, or use another browser.
page-not-loaded = Sonor could not be loaded. It needs the network the first time: connect, and try again.
page-stopped = Sonor has stopped. Every ruling so far is saved, and the match goes on when you try again.
page-other-tab = Sonor is open in another tab, and only one can keep the matches. Close that tab, or use this one instead.
page-use-here = Use this tab
page-try-again = Try again
page-score = The score
page-rulings = The rulings

## On the screens

ui-take-photo = Take a photo
ui-take-photo-detail = Measure the board now
ui-play-with-this = Prop it up over the board
ui-lens-main = Main camera
ui-lens-other = Other lens
ui-lens-front = Front camera
ui-lenses-how = The main camera measures best. With the front camera the scoreboard faces you.
ui-tap-for-sound = Tap the screen once, so that the browser lets the referee speak.
store-none = This browser keeps nothing for Sonor, as in a private window. You can play, but the matches are lost when the page is closed. To keep them, use an ordinary window, or back them up from History.

browser-ui-full-screen = Full screen
browser-ui-privacy = They stay in this browser on this device, cropped to the board. Past 60 MB you are told, and then the oldest go. A browser may clear a site that is seldom used: add Sonor to your home screen, and back up from History now and then.
browser-ui-no-voice = This device has no voice of its own for this language, so the calls aren't spoken. Add one in its settings, under text-to-speech. Voices that work through the network aren't used.
browser-ui-referee-stopped = The referee has stopped because of a fault in Sonor. Every ruling so far is saved: reload the page, and the match goes on.
browser-video-ended-early = This browser could not play all of the video, so rulings may be missing. Close other apps and choose it again, or use another browser.
browser-store-full = The browser has no more room for Sonor, so the match isn't being saved. You can play on: free some storage on this device or delete old matches, and all of it will be saved with the next ruling.
browser-store-damaged = The history in this browser is damaged, and has been left as it is. You can play, but nothing is saved. Clear this site's data in the browser's settings to begin a new one.
browser-store-newer = The history in this browser is from a newer Sonor, and has been left as it is. Connect to the network, then close Sonor and open it again.
browser-settings-file = The browser has no room for Sonor's settings, or may keep none. They hold until the page is closed.
browser-camera-camera-forbidden = The camera isn't allowed for this page. Tap the sign beside the address, allow the camera there, and try again. On an iPhone, look under Settings > Safari > Camera too.
browser-camera-no-camera = This device has no camera that the browser can use. Open Sonor on a phone, choose a photo or a video, or go on without the camera.
browser-camera-camera-busy = The camera is busy. Close the other app that is using it, such as a video call, and try again.
browser-camera-camera-unusable = The camera doesn't start. Try again, or choose another camera.
browser-camera-camera-silent = The camera has stopped. Bring Sonor to the front, and the match goes on.
browser-camera-not-photo = This browser can't read { $name }. Use a JPEG, PNG or WebP photo. Only Safari reads HEIC.
browser-camera-not-video = This browser can't play { $name }. Use an MP4 or WebM video, or a JPEG, PNG or WebP photo.
browser-camera-photo-too-large = { $name } is too large: the limit is 100 MB. Save a smaller copy.

## Spoken to players who can't see the screen

prompt-ready = I can see the board. Lay out the pieces.
prompt-watching = I can see the board.
prompt-swap = Swap roles, and lay out the pieces again.
prompt-laid-out = At the start I see fugitives: { $fugitives } of { $all-fugitives }, and pursuers: { $pursuers } of { $all-pursuers }. Stand each side at its own edge.
prompt-turn = { $name }, it's your turn. You have { $points }, and { $other } has { $theirs }.
prompt-answer = Answer on the screen.
