# Why there are no pictures. Each key is `camera-` and a `CameraError`'s code.

camera-file-missing = There is no file { $name }. Check its name and its folder.
camera-file-forbidden = You have no permission to read { $name }. Copy it to a folder of your own.
camera-file-unreadable = { $name } could not be read. Check that its disk or card is still there.
camera-file-is-folder = { $name } is a folder. Choose a photo or a video in it.
camera-file-empty = { $name } is empty. Copy it from the camera again.
camera-not-photo = { $name } is not a picture that Sonor can read. Use a JPEG, PNG, WebP or HEIC photo.
camera-photo-heic = { $name } is a HEIC or AVIF photo, which Sonor cannot read. Convert it: open it in your photo viewer and export it as JPEG, or run `heif-convert photo.heic photo.jpg`. An iPhone takes JPEG photos with Settings > Camera > Formats > Most Compatible.
camera-photo-damaged = { $name } is cut off or damaged. Copy it from the camera again.
camera-photo-too-large = { $name } is too large: the limit is 120 megapixels and 500 MB. Save a smaller copy.
camera-not-video = { $name } is not a video or a picture that Sonor can read. Use an MP4, MOV, WebM or MJPEG video.
camera-video-cut-off = { $name } is cut off, and no part of it can be played. Copy it from the camera again.
camera-video-too-large = The video's frames are { $name } pixels, and the limit is 8192 × 4320 or as many in another shape. Save a smaller copy.
camera-address-not-file = That is an address, and a file is needed here. A network camera is opened with `sonor referee` and its whole address, beginning with http:// or rtsp://.
camera-needs-opencv = This copy of Sonor was built without OpenCV, so it cannot play { $name }. Use a webcam or a phone, or install the full build.
camera-no-camera = No camera was found. Plug in a webcam, or use your phone as the camera.
camera-camera-unknown = The camera { $name } is not connected. Plug it in, or choose another: `sonor cameras` lists them.
camera-camera-busy = { $name } is busy. Close the other program that is using it, such as a video call.
camera-camera-forbidden = Sonor has no permission to use { $name }. On Linux, run `sudo adduser $USER video`, then log out and in. On Windows and macOS, allow it under Privacy > Camera in the system's settings.
camera-camera-unplugged = { $name } was unplugged. Plug it back in, and the match goes on.
camera-camera-unusable = { $name } offers no picture that Sonor can use. Try another camera, or your phone.
camera-camera-no-mode = { $name } offers no frame rate that Sonor can use on this system. Windows hides modes such as 29.97 frames a second, which capture cards and virtual cameras often have: set it to 30, or use another camera or your phone.
camera-camera-silent = { $name } sends no pictures. Unplug it and plug it back in.
camera-address-invalid = That is not a camera's address. It should look like http://192.168.1.20:8080/video or rtsp://name:password@192.168.1.20/stream.
camera-stream-unreachable = The camera at { $name } does not answer. Check its address, and that it is switched on and on the same network.
camera-stream-password = The camera at { $name } wants a name and a password, or refused those given. Put them in the address: http://name:password@192.168.1.20/video. In a terminal give the name alone, and Sonor asks for the password.
camera-stream-not-video = { $name } answers, but not with a video. Use the stream's own address, which often ends in /video or /stream.
camera-stream-unplayable = No video comes from { $name }. Check the address, the name and the password, and that the camera is switched on and on the same network.
camera-stream-lost = The camera at { $name } stopped sending. The match goes on when it is back.
camera-phone-waiting = Waiting for the phone. Put it on the same Wi-Fi as this computer, and scan the code.
camera-phone-lost = The phone stopped sending. Unlock it and bring Sonor's page to the front, or scan the code again.
camera-no-network = This computer is on no network that a phone could reach. Join the phone's Wi-Fi or its hotspot.
camera-cannot-listen = Sonor cannot wait for a phone at { $name }. Choose one of this computer's own addresses and a free port, such as 192.168.1.5:8743.

# sonor cameras

cameras-heading = Cameras, by number:
cameras-use = To referee with one: sonor referee { $number }
cameras-use-phone = To referee with a phone: sonor referee phone

# The page that the phone shows

phone-page-starting = Allow the camera when the phone asks.
phone-page-connecting = Looking for the computer. Stay on its Wi-Fi. If Sonor was closed, scan its new code.
phone-page-sending = ● Sonor is watching. Keep the phone still, with the whole board in view.
phone-page-taken = Another phone is the camera. Close Sonor's page there to use this one.
phone-page-expired = This code is no longer in use. Scan the new one on the computer.
phone-page-denied = The camera is not allowed. Allow it in the browser's settings for this page, then reload the page.
phone-page-failed = The camera does not start. Close other apps that use it, or open this page in Chrome or Safari.
phone-page-lens = Other lens
phone-page-why = Why did the browser warn me?
phone-page-because = This page comes from your own computer, which no certificate authority knows. The pictures are encrypted and go to that computer only. If the browser asks again, this is what to tap.
